// Mistake: supposes that no game outlasts one second for each cell of the board.
#include <stdio.h>

int apple[102][102], stamp[102][102];
char order[10002];

int main(void) {
    int n, k, a, b, t;
    scanf("%d %d", &n, &k);
    while (k-- && scanf("%d %d", &a, &b)) apple[a][b] = 1;
    scanf("%d", &k);
    while (k-- && scanf("%d", &t)) scanf(" %c", &order[t]);

    int r = 1, c = 1, vr = 0, vc = 1, length = 1;
    stamp[1][1] = 1;
    for (t = 1; t <= n * n; t++) {
        r += vr;
        c += vc;
        if (r == 0 || c == 0 || r > n || c > n) break;
        if (stamp[r][c] && stamp[r][c] > t - length) break;
        stamp[r][c] = t + 1;
        length += apple[r][c];
        apple[r][c] = 0;
        int old = vr;
        if (order[t] == 'D') vr = vc, vc = -old;
        if (order[t] == 'L') vr = -vc, vc = old;
    }
    printf("%d\n", t);
    return 0;
}
