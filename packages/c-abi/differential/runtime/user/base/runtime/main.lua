return function() return "shadowed" end
