return function()
  local request = vulcan.context.request
  return vulcan.runtime.internal.tool_name .. " for " .. (request.transport_name or "anyone")
end
