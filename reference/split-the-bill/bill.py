total = int(input("Total? "))
while (people := int(input("People? "))) < 1:
    print("Somebody has to pay.")
print(f"Each pays {-(-total // people)}.")
