// Mistake: turns at the start of second X, before that second's move.
#include <cstdio>

struct Pos { int r, c; } trail[10200];
bool food[102][102], body[102][102];
int spin[10200];
const int DR[] = {-1, 0, 1, 0}, DC[] = {0, 1, 0, -1};

int main() {
    int n, count;
    scanf("%d %d", &n, &count);
    for (int i = 0, r, c; i < count; i++) scanf("%d %d", &r, &c), food[r][c] = true;
    scanf("%d", &count);
    for (int i = 0, x; i < count; i++) {
        char side;
        scanf("%d %c", &x, &side);
        spin[x] = side == 'D' ? 1 : 3;
    }
    trail[0] = {1, 1};
    body[1][1] = true;
    int sec = 1;
    for (int dir = 1, last = 0;; sec++) {
        dir = (dir + spin[sec]) % 4;
        Pos p = trail[sec] = {trail[sec - 1].r + DR[dir], trail[sec - 1].c + DC[dir]};
        if (p.r < 1 || p.c < 1 || p.r > n || p.c > n || body[p.r][p.c]) break;
        body[p.r][p.c] = true;
        if (food[p.r][p.c]) food[p.r][p.c] = false;
        else body[trail[last].r][trail[last].c] = false, last++;
    }
    printf("%d\n", sec);
}
