// Mistake: coordinates count from 1, but the far walls are tested with >=.
#include <cstdio>

struct Bot { int x, y, d; };
Bot bots[101];
int cell[102][102];

int main() {
    int A, B, N, M, num, rep;
    char ch;
    scanf("%d %d %d %d", &A, &B, &N, &M);
    for (int i = 1; i <= N; i++) {
        int x, y;
        scanf("%d %d %c", &x, &y, &ch);
        bots[i] = {x, y, ch == 'S' ? 0 : ch == 'W' ? 1 : ch == 'N' ? 2 : 3};
        cell[y][x] = i;
    }
    while (M-- && scanf("%d %c %d", &num, &ch, &rep)) {
        auto &[x, y, d] = bots[num];
        if (ch != 'F') {
            d = (d + (ch == 'R' ? rep : 100 - rep)) % 4;
            continue;
        }
        cell[y][x] = 0;
        for (int i = 0; i < rep; i++) {
            if (d % 2) x += d - 2;
            else y += d - 1;
            if (x <= 0 || y <= 0 || x >= A || y >= B) {
                printf("Robot %d crashes into the wall\n", num);
                return 0;
            }
            if (cell[y][x]) {
                printf("Robot %d crashes into robot %d\n", num, cell[y][x]);
                return 0;
            }
        }
        cell[y][x] = num;
    }
    printf("OK\n");
}
