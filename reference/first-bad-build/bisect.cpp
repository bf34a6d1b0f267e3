bool is_bad(int build);

int first_bad(int n) {
    int good = 0;
    while (n - good > 1) {
        const int middle = good + (n - good) / 2;
        (is_bad(middle) ? n : good) = middle;
    }
    return n;
}
