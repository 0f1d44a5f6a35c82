"""Photos of seven-segment displays, drawn at random, and the lessons that are cut from them."""
