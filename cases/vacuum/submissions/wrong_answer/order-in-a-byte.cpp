// Mistake: stores the order of cleaning in a byte, where the 256th cell reads as a wall.
#include <cstdio>

unsigned char mark[50][50];
bool seen[50][50];
const int R[] = {-1, 0, 1, 0}, C[] = {0, 1, 0, -1};

int main() {
    int n, m, r, c, d, count = 0;
    scanf("%d %d %d %d %d", &n, &m, &r, &c, &d);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            scanf("%hhu", &mark[i][j]);
            seen[i][j] = mark[i][j];
        }
    while (mark[r][c] != 1) {
        if (!seen[r][c]) mark[r][c] = ++count + 1;
        seen[r][c] = true;
        int left = 4;
        do d = (d + 3) % 4;
        while (seen[r + R[d]][c + C[d]] && --left);
        r += left ? R[d] : -R[d];
        c += left ? C[d] : -C[d];
    }
    printf("%d\n", count);
}
