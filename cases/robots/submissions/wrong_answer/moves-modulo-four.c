// Mistake: cuts every count down modulo 4, which is right only for turns.
#include <stdio.h>

int grid[102][102], rx[101], ry[101], rd[101];
int sx[] = {0, 1, 0, -1}, sy[] = {1, 0, -1, 0};

int main(void) {
    int a, b, n, m, id, count;
    char word[2];
    scanf("%d %d %d %d", &a, &b, &n, &m);
    for (id = 1; id <= n; id++) {
        scanf("%d %d %1s", &rx[id], &ry[id], word);
        for (int d = 0; d < 4; d++)
            if ("NESW"[d] == *word) rd[id] = d;
        grid[rx[id]][ry[id]] = id;
    }
    for (int i = 0; i < m; i++) {
        scanf("%d %1s %d", &id, word, &count);
        count %= 4;
        if (*word == 'L') rd[id] = (rd[id] + 4 - count) % 4;
        if (*word == 'R') rd[id] = (rd[id] + count) % 4;
        for (int j = 0; *word == 'F' && j < count; j++) {
            grid[rx[id]][ry[id]] = 0;
            rx[id] += sx[rd[id]];
            ry[id] += sy[rd[id]];
            int *here = &grid[rx[id]][ry[id]];
            if (rx[id] % (a + 1) == 0 || ry[id] % (b + 1) == 0) {
                printf("Robot %d crashes into the wall\n", id);
                return 0;
            }
            if (*here) {
                printf("Robot %d crashes into robot %d\n", id, *here);
                return 0;
            }
            *here = id;
        }
    }
    puts("OK");
    return 0;
}
