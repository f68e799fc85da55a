// Mistake: counts the cell under it after every move, also when it has backed onto clean floor.
#include <stdio.h>

int g[2500];

int main(void) {
    int n, m, r, c, d, count = 0;
    scanf("%d %d %d %d %d", &n, &m, &r, &c, &d);
    for (int i = 0; i < n * m; i++) scanf("%d", &g[i]);
    int jump[4] = {-m, 1, m, -1};
    for (int p = r * m + c; g[p] != 1;) {
        g[p] = 2;
        count++;
        if (g[p - m] && g[p + 1] && g[p + m] && g[p - 1]) {
            p -= jump[d];
            continue;
        }
        do d = (d + 3) % 4;
        while (g[p + jump[d]]);
        p += jump[d];
    }
    printf("%d\n", count);
}
