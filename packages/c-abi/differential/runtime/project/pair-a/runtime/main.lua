return function() return "pair-a" end
