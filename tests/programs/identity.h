static int solution(int n) { return n; }
