# Wrong: measures the first gap from position 0.
input()
posts = sorted(map(int, input().split()))
print(max(b - a for a, b in zip([0] + posts, posts)))
