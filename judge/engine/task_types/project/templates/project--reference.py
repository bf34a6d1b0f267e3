import sys

try:
    with open(sys.argv[1]) as file:
        print(file.read().count("\n"))
except OSError as error:
    sys.exit(str(error))
