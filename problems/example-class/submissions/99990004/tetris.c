#include <stdio.h>

int cell[20][20], filled[20];

int main(void) {
    int width, height, column = 0, best = 0
    scanf("%d %d", &width, &height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) scanf("%d", &cell[y][x]), filled[y] += cell[y][x];
    for (int x = 0; x < width; x++) {
        int y = 0, rows = 0;
        while (y < height && !cell[y][x]) y++;
        for (int k = 1; y >= 4 && k <= 4; k++) rows += filled[y - k] == width - 1;
        if (rows > best) best = rows, column = x + 1;
    }
    printf("%d %d\n", column, best);
    return 0;
}
