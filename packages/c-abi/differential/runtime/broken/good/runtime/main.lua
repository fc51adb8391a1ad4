return function() return "good" end
