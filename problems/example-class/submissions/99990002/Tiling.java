class Solution {
    public int solution(int n) {
        int[] ways = java.util.Arrays.copyOf(new int[] {1, 1, 3, 10, 23, 62}, n + 6);
        for (int i = 6; i <= n; i++) {
            int sum = ways[i - 1] + 2 * ways[i - 2] + 6 * ways[i - 3] + ways[i - 4] - ways[i - 6];
            ways[i] = Math.floorMod(sum, 1000000007);
        }
        return ways[n];
    }
}
