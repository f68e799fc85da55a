// Mistake: writes a robot into each cell that it enters, and never rubs it out.
#include <stdio.h>

struct { int x, y, dx, dy; } bot[101];
int who[102][102];

int main(void) {
    int w, h, n, m;
    char c;
    scanf("%d %d %d %d", &w, &h, &n, &m);
    for (int i = 1; i <= n; i++) {
        scanf("%d %d %c", &bot[i].x, &bot[i].y, &c);
        bot[i].dx = (c == 'E') - (c == 'W');
        bot[i].dy = (c == 'N') - (c == 'S');
        who[bot[i].x][bot[i].y] = i;
    }
    for (; m > 0; m--) {
        int i, k;
        scanf("%d %c %d", &i, &c, &k);
        for (; k > 0; k--) {
            int dx = bot[i].dx, dy = bot[i].dy;
            if (c != 'F') {
                bot[i].dx = c == 'L' ? -dy : dy;
                bot[i].dy = c == 'L' ? dx : -dx;
                continue;
            }
            int x = bot[i].x += dx, y = bot[i].y += dy;
            if (x < 1 || w < x || y < 1 || h < y) {
                printf("Robot %d crashes into the wall\n", i);
                return 0;
            }
            if (who[x][y] > 0) {
                printf("Robot %d crashes into robot %d\n", i, who[x][y]);
                return 0;
            }
            who[x][y] = i;
        }
    }
    puts("OK");
}
