// Mistake: reports each kind of crash, and forgets the case in which there is none.
#include <stdio.h>
#include <string.h>

struct { int x, y, d; } bot[101];
const char *compass = "NESW";

int main(void) {
    int w, h, n, m;
    char c;
    scanf("%d %d %d %d", &w, &h, &n, &m);
    for (int i = 1; i <= n; i++) {
        scanf("%d %d %c", &bot[i].x, &bot[i].y, &c);
        bot[i].d = strchr(compass, c) - compass;
    }
    for (int i, k; m-- && scanf("%d %c %d", &i, &c, &k) == 3;) {
        if (c != 'F') bot[i].d = (bot[i].d + (c == 'R' ? k : 3 * k)) % 4;
        while (c == 'F' && k--) {
            int x = bot[i].x += (bot[i].d == 1) - (bot[i].d == 3);
            int y = bot[i].y += (bot[i].d == 0) - (bot[i].d == 2);
            if (x < 1 || x > w || y < 1 || y > h) {
                printf("Robot %d crashes into the wall\n", i);
                return 0;
            }
            for (int j = 1; j <= n; j++)
                if (j != i && bot[j].x == x && bot[j].y == y) {
                    printf("Robot %d crashes into robot %d\n", i, j);
                    return 0;
                }
        }
    }
    return 0;
}
