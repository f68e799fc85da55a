// Mistake: adding 1 to the heading turns clockwise.
#include <stdio.h>

int wall[50][50], done[50][50];
const int step[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

int main(void) {
    int n, m, r, c, d, total = 1, turned = 0;
    scanf("%d%d%d%d%d", &n, &m, &r, &c, &d);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%d", &wall[i][j]);
    done[r][c] = 1;
    while (!wall[r][c]) {
        d = (d + 1) % 4;
        int nr = r + step[d][0], nc = c + step[d][1];
        if (!wall[nr][nc] && !done[nr][nc]) {
            done[r = nr][c = nc] = 1;
            total++;
            turned = 0;
        } else if (++turned == 4) {
            r -= step[d][0];
            c -= step[d][1];
            turned = 0;
        }
    }
    printf("%d\n", total);
    return 0;
}
