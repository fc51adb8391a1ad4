return function() return "pair" end
