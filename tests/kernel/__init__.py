PARTS = ("pins", "sound", "power", "system")  # each is a module with a list of CHECKS
PASSED = "Every check passed."
