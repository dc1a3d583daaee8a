"""What `grade` writes into grades.csv, and `gradebook` reads from it."""

COLUMNS = ["file", "status", "total", "possible"]  # and then one for each exercise
GRADED = "graded"  # the status of a total that needs no second look
