// Mistake: takes it for granted that the starting cell has a dirty neighbour.
#include <stdio.h>

int s[50][50], r, c, d;
int a[4] = {-1, 0, 1, 0}, b[4] = {0, 1, 0, -1};

int dirt_near(void) { return !s[r - 1][c] || !s[r + 1][c] || !s[r][c - 1] || !s[r][c + 1]; }

int main(void) {
    int n, m, count = 1;
    scanf("%d %d %d %d %d", &n, &m, &r, &c, &d);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%d", &s[i][j]);
    s[r][c] = 2;
    while (s[r][c] != 1) {
        do d = (d + 3) % 4;
        while (s[r + a[d]][c + b[d]]);
        s[r += a[d]][c += b[d]] = 2;
        count++;
        while (s[r][c] != 1 && !dirt_near()) r -= a[d], c -= b[d];
    }
    printf("%d\n", count);
}
