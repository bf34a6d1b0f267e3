// Wrong: the best sum can be negative.
function solution(a, k) {
    let [sum, best] = [0, 0];
    a.forEach((value, i) => {
        sum += value - (i >= k ? a[i - k] : 0);
        if (i >= k - 1) best = Math.max(best, sum);
    });
    return best;
}
