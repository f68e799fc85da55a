// Mistake: puts the first cell in the queue, but not on the map.
#include <cstdio>

int map[102][102], qx[10200], qy[10200], when[101];
char how[101];
int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};

int main() {
    int N, K, L, x, y;
    scanf("%d %d", &N, &K);
    while (K--) scanf("%d %d", &x, &y), map[x][y] = 1;
    scanf("%d", &L);
    for (int i = 0; i < L; i++) scanf("%d %c", &when[i], &how[i]);

    int time = 0, tail = 0, next = 0, dir = 0;
    x = y = qx[0] = qy[0] = 1;
    while (true) {
        time++;
        qx[time] = x += dx[dir];
        qy[time] = y += dy[dir];
        if (x < 1 || y < 1 || x > N || y > N || map[x][y] == 2) break;
        if (map[x][y] == 0) map[qx[tail]][qy[tail]] = 0, tail++;
        map[x][y] = 2;
        if (when[next] == time) dir = (dir + (how[next++] == 'L' ? 3 : 1)) % 4;
    }
    printf("%d\n", time);
}
