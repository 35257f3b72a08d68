function area(side) return side * side end
