"""Rule books: their shape, how one extends another, and whether one makes sense."""
