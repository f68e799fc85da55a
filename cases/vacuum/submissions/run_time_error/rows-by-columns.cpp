// Mistake: allocates as many rows as the room has columns.
#include <cstdio>

int *area[50];
int oy[4] = {-1, 0, 1, 0}, ox[4] = {0, 1, 0, -1};

int main() {
    int N, M, y, x, d, cleaned = 0;
    scanf("%d %d %d %d %d", &N, &M, &y, &x, &d);
    for (int i = 0; i < M; i++) area[i] = new int[M];
    for (int i = 0; i < N; i++)
        for (int j = 0; j < M; j++) {
            int value;
            scanf("%d", &value);
            area[i][j] = value;
        }
    for (int misses = 0; area[y][x] != 1;) {
        if (area[y][x] == 0) area[y][x] = 2, cleaned++;
        d = (d + 3) % 4;
        if (area[y + oy[d]][x + ox[d]] == 0) y += oy[d], x += ox[d], misses = 0;
        else if (++misses == 4) y -= oy[d], x -= ox[d], misses = 0;
    }
    printf("%d\n", cleaned);
}
