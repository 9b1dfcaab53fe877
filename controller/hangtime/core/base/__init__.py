"""What all of the core is made of: forms, words, countdowns and checked values."""
