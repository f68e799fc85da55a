// Mistake: a line that printed each move was left in.
#include <cstdio>

int state[50][50];
int go_r[4] = {-1, 0, 1, 0}, go_c[4] = {0, 1, 0, -1};

int main() {
    int n, m, r, c, d, result = 0;
    scanf("%d %d %d %d %d", &n, &m, &r, &c, &d);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%d", &state[i][j]);
    while (state[r][c] != 1) {
        printf("at %d %d facing %d\n", r, c, d);
        if (state[r][c] == 0) state[r][c] = 2, result++;
        bool found = false;
        for (int i = 0; i < 4 && !found; i++) {
            d = (d + 3) % 4;
            found = state[r + go_r[d]][c + go_c[d]] == 0;
        }
        int way = found ? d : (d + 2) % 4;
        r += go_r[way];
        c += go_c[way];
    }
    printf("%d\n", result);
}
