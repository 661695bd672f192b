# A link, by the names of its two nodes in either order.
string a
string b
