"""Needs no sort: the middle is what is left without the largest and the smallest."""

numbers = [int(word) for word in input("정수 3개를 입력하세요: ").split()]
if len(numbers) == 3:
    print(f"가운데 수는 {sum(numbers) - max(numbers) - min(numbers)}입니다.")
