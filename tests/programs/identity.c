int solution(int n) { return n; }
