// Mistake: reads each apple as x and y, but the input gives the row first.
#include <cstdio>

int world[102][102], xs[10200], ys[10200];
char command[10200];

int main() {
    int n, k, l, x, y;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < k; i++) {
        scanf("%d %d", &x, &y);
        world[y][x] = 'A';
    }
    scanf("%d", &l);
    for (int i = 0; i < l; i++) {
        scanf("%d", &x);
        scanf(" %c", command + x);
    }
    int mx[] = {1, 0, -1, 0}, my[] = {0, 1, 0, -1}, d = 0, t = 0, end = 0;
    x = y = 1;
    while (x >= 1 && y >= 1 && x <= n && y <= n && world[y][x] != 'S') {
        if (t > 0 && world[y][x] != 'A') world[ys[end]][xs[end]] = 0, end++;
        world[ys[t] = y][xs[t] = x] = 'S';
        if (command[t] == 'D') d = (d + 1) % 4;
        if (command[t] == 'L') d = (d + 3) % 4;
        x += mx[d], y += my[d], t++;
    }
    printf("%d\n", t);
}
