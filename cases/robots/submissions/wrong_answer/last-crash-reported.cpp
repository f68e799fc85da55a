// Mistake: `break` leaves only the inner loop, so a later crash replaces the first.
#include <cstdio>

int land[102][102], xs[101], ys[101], ds[101];
const int vx[] = {0, -1, 0, 1}, vy[] = {1, 0, -1, 0};
char result[64] = "OK";

int main() {
    int a, b, n, m;
    char c;
    scanf("%d %d %d %d", &a, &b, &n, &m);
    for (int i = 1; i <= n; ++i) {
        scanf("%d %d %c", &xs[i], &ys[i], &c);
        ds[i] = c == 'N' ? 0 : c == 'W' ? 1 : c == 'S' ? 2 : 3;
        land[xs[i]][ys[i]] = i;
    }
    for (int q = 0; q < m; ++q) {
        int i, cnt;
        scanf("%d %c %d", &i, &c, &cnt);
        if (c == 'L') ds[i] = (ds[i] + cnt) % 4;
        if (c == 'R') ds[i] = (ds[i] + 4 - cnt % 4) % 4;
        while (c == 'F' && cnt--) {
            int x = xs[i] + vx[ds[i]], y = ys[i] + vy[ds[i]];
            if (x < 1 || y < 1 || x > a || y > b) {
                sprintf(result, "Robot %d crashes into the wall", i);
                break;
            }
            if (land[x][y]) {
                sprintf(result, "Robot %d crashes into robot %d", i, land[x][y]);
                break;
            }
            land[xs[i]][ys[i]] = 0;
            land[xs[i] = x][ys[i] = y] = i;
        }
    }
    puts(result);
}
