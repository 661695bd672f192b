# A route through a region that holds the item scores bonus less than its cost.
string item
float64 bonus
