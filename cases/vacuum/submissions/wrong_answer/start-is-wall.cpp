// Mistake: numbers the cells as it cleans them, and the first number, 1, also means a wall.
#include <cstdio>

int a[50][50];
int dy[] = {-1, 0, 1, 0}, dx[] = {0, 1, 0, -1};

int main() {
    int n, m, y, x, d;
    scanf("%d %d %d %d %d", &n, &m, &y, &x, &d);
    for (int i = 0; i < n * m; i++) scanf("%d", &a[i / m][i % m]);
    int order = 0;
    do {
        if (a[y][x] == 0) a[y][x] = ++order;
        int tries = 0;
        for (; tries < 4; tries++) {
            d = (d + 3) % 4;
            if (a[y + dy[d]][x + dx[d]] == 0) break;
        }
        int sign = tries < 4 ? 1 : -1;
        y += sign * dy[d];
        x += sign * dx[d];
    } while (a[y][x] != 1);
    printf("%d\n", order);
}
