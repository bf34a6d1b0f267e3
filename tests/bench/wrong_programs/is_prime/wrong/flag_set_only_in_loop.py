# Sets the answer only inside the loop, which does not run for the smallest primes.
# fails on: "3\n"
n = int(input())
answer = "no"
for i in range(2, int(n**0.5) + 1):
    if n % i == 0:
        answer = "no"
        break
    answer = "yes"
print(answer)
