// Mistake: cells count from 0, but row n and column n pass for part of the board.
#include <cstdio>

const int W = 128;
char kind[W * W], turn_at[10300];
int path[10300];

int main() {
    int n, count, a, b;
    scanf("%d %d", &n, &count);
    while (count-- > 0 && scanf("%d %d", &a, &b) == 2) kind[(a - 1) * W + b - 1] = 'a';
    scanf("%d", &count);
    while (count-- > 0 && scanf("%d", &a) == 1) scanf(" %c", &turn_at[a]);

    const int dr[] = {0, -1, 0, 1}, dc[] = {1, 0, -1, 0};
    int r = 0, c = 0, d = 0, oldest = 0;
    kind[0] = 's';
    for (int t = 1;; t++) {
        r += dr[d], c += dc[d];
        if (r < 0 || c < 0 || r > n || c > n || kind[r * W + c] == 's') {
            printf("%d\n", t);
            break;
        }
        path[t] = r * W + c;
        if (kind[path[t]] != 'a') kind[path[oldest++]] = 0;
        kind[path[t]] = 's';
        if (turn_at[t]) d = (d + (turn_at[t] == 'L' ? 1 : 3)) % 4;
    }
}
