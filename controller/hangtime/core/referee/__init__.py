"""The referee: the rules of play as functions over frozen values. It knows no procedure."""
