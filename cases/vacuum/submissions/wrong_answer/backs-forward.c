// Mistake: the step back was copied from the step forward, sign and all.
#include <stdio.h>

int n, m, x, y, dir, room[55][55];
int dx[4] = {-1, 0, 1, 0}, dy[4] = {0, 1, 0, -1};

int find_dirt(void) {
    for (int i = 0; i < 4; i++) {
        dir = (dir + 3) & 3;
        if (room[x + dx[dir]][y + dy[dir]] == 0) return 1;
    }
    return 0;
}

int main(void) {
    scanf("%d %d %d %d %d", &n, &m, &x, &y, &dir);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%d", &room[i][j]);
    int cleaned = 1;
    for (;;) {
        room[x][y] = 2;
        if (find_dirt()) {
            x += dx[dir], y += dy[dir];
            cleaned++;
        } else {
            x += dx[dir], y += dy[dir];
            if (room[x][y] == 1) break;
        }
    }
    printf("%d\n", cleaned);
}
