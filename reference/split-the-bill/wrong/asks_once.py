total = int(input("Total? "))
people = int(input("People? "))
print(f"Each pays {-(-total // people)}.")
