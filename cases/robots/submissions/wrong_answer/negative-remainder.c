// Mistake: adds up all the turns, and C's % leaves a negative total negative.
#include <stdio.h>

int at[102][102], x[101], y[101], quarters[101];

int main(void) {
    int a, b, n, m, i, k;
    char c;
    scanf("%d %d %d %d", &a, &b, &n, &m);
    for (i = 1; i <= n; i++) {
        scanf("%d %d %c", &x[i], &y[i], &c);
        quarters[i] = 400 + (c == 'E') + 2 * (c == 'S') + 3 * (c == 'W');
        at[x[i]][y[i]] = i;
    }
    while (m--) {
        scanf("%d %c %d", &i, &c, &k);
        if (c == 'L') quarters[i] -= k;
        else if (c == 'R') quarters[i] += k;
        else while (k--) {
            at[x[i]][y[i]] = 0;
            if (quarters[i] % 4 == 0) y[i]++;
            else if (quarters[i] % 4 == 1) x[i]++;
            else if (quarters[i] % 4 == 2) y[i]--;
            else x[i]--;
            if (!x[i] || !y[i] || x[i] > a || y[i] > b) {
                printf("Robot %d crashes into the wall\n", i);
                return 0;
            }
            if (at[x[i]][y[i]]) {
                printf("Robot %d crashes into robot %d\n", i, at[x[i]][y[i]]);
                return 0;
            }
            at[x[i]][y[i]] = i;
        }
    }
    puts("OK");
}
