// Mistake: the board counts from 0, but the apples are stored as given, counting from 1.
#include <stdio.h>

int has_apple[101][101], rows[10200], cols[10200], at[101];
char side[101];

int main(void) {
    int n, k, l, r, c;
    scanf("%d %d", &n, &k);
    while (k--) {
        scanf("%d %d", &r, &c);
        has_apple[r][c] = 1;
    }
    scanf("%d", &l);
    for (int i = 0; i < l; i++) scanf("%d %c", &at[i], &side[i]);

    int t = 0, length = 1, d = 0, used = 0, alive = 1;
    while (alive) {
        r = rows[t] + (d == 1) - (d == 3);
        c = cols[t] + (d == 0) - (d == 2);
        alive = r >= 0 && c >= 0 && r < n && c < n;
        for (int i = 0; i < length; i++)
            if (rows[t - i] == r && cols[t - i] == c) alive = 0;
        t++;
        rows[t] = r, cols[t] = c;
        if (alive && has_apple[r][c]) has_apple[r][c] = 0, length++;
        if (at[used] == t) d = (d + (side[used++] == 'D' ? 1 : 3)) % 4;
    }
    printf("%d\n", t);
}
