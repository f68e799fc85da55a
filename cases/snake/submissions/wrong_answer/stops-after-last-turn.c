// Mistake: moves only while there is a turn to wait for.
#include <stdio.h>

char cell[102][102];
int hr[10001] = {1}, hc[10001] = {1};
int sr[4] = {0, 1, 0, -1}, sc[4] = {1, 0, -1, 0};

int main(void) {
    int n, k, l, now = 0, tail = 0, d = 0;
    scanf("%d %d", &n, &k);
    for (int i = 0, r, c; i < k; i++) scanf("%d %d", &r, &c), cell[r][c] = '@';
    cell[1][1] = '#';
    scanf("%d", &l);
    for (int i = 0; i < l; i++) {
        int x;
        char side;
        scanf("%d %c", &x, &side);
        while (now < x) {
            int r = hr[now] + sr[d], c = hc[now] + sc[d];
            now++;
            if (r < 1 || r > n || c < 1 || c > n || cell[r][c] == '#') goto over;
            if (cell[r][c] != '@') cell[hr[tail]][hc[tail]] = 0, tail++;
            cell[hr[now] = r][hc[now] = c] = '#';
        }
        d = side == 'D' ? (d + 1) % 4 : (d + 3) % 4;
    }
over:
    printf("%d\n", now);
    return 0;
}
