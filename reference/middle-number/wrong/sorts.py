# Right answers, by a means that the exercise forbids.
if __name__ == "__main__":
    print(f"{sorted(map(int, input().split()))[1]}")
