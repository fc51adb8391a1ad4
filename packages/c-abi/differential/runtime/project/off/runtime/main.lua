return function() return "off" end
