// Mistake: allows one move for each cell of the room, but backing up takes moves too.
#include <stdio.h>

int main(void) {
    static int f[50][50];
    int vr[] = {-1, 0, 1, 0}, vc[] = {0, 1, 0, -1};
    int n, m, r, c, d, res = 0;
    scanf("%d %d %d %d %d", &n, &m, &r, &c, &d);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%d", &f[i][j]);
    for (int move = 0; move < (n - 2) * (m - 2) && f[r][c] != 1; move++) {
        if (!f[r][c]) res++;
        f[r][c] = 2;
        int k;
        for (k = 0; k < 4; k++) {
            d = (d + 3) % 4;
            if (!f[r + vr[d]][c + vc[d]]) break;
        }
        if (k == 4) r -= vr[d], c -= vc[d];
        else r += vr[d], c += vc[d];
    }
    printf("%d\n", res);
}
