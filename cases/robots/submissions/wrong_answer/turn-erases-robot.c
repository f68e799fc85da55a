// Mistake: lifts the robot off the map for every command, and puts it back only after F.
#include <stdio.h>
#include <string.h>

int map[102][102], px[101], py[101], pd[101];
const char *names = "ENWS";
const int mx[4] = {1, 0, -1, 0}, my[4] = {0, 1, 0, -1};

int main(void) {
    int A, B, N, M;
    char s[4];
    scanf("%d%d%d%d", &A, &B, &N, &M);
    for (int i = 1; i <= N; i++) {
        scanf("%d%d%s", px + i, py + i, s);
        pd[i] = strchr(names, s[0]) - names;
        map[px[i]][py[i]] = i;
    }
    while (M--) {
        int r, t;
        scanf("%d%s%d", &r, s, &t);
        map[px[r]][py[r]] = 0;
        if (s[0] != 'F') {
            pd[r] = (pd[r] + (s[0] == 'L' ? t : 3 * t)) % 4;
            continue;
        }
        while (t--) {
            int x = px[r] += mx[pd[r]], y = py[r] += my[pd[r]];
            if (x == 0 || y == 0 || x > A || y > B) {
                printf("Robot %d crashes into the wall\n", r);
                return 0;
            }
            if (map[x][y]) {
                printf("Robot %d crashes into robot %d\n", r, map[x][y]);
                return 0;
            }
        }
        map[px[r]][py[r]] = r;
    }
    printf("OK\n");
    return 0;
}
