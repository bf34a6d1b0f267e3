# Given a date as year, month and day, print the date of the next day in the same form.
format: 1
reference: reference.c
input:
  - line: {year: 1900..2100, month: 1..12, day: 1..31}
  - require:
      - day <= 30 or (month != 4 and month != 6 and month != 9 and month != 11)
      - month != 2 or day <= 28 or (day == 29 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))
random: 30
