// Mistake: names the robot that was hit first, and the moving one second.
#include <stdio.h>

int n, x[101], y[101], angle[101];

int standing_with(int me) {
    for (int i = 1; i <= n; i++)
        if (i != me && x[i] == x[me] && y[i] == y[me]) return i;
    return 0;
}

int main(void) {
    int a, b, m, me, k;
    char c;
    scanf("%d %d %d %d", &a, &b, &n, &m);
    for (int i = 1; i <= n; i++) {
        scanf("%d %d %c", &x[i], &y[i], &c);
        angle[i] = c == 'E' ? 0 : c == 'N' ? 90 : c == 'W' ? 180 : 270;
    }
    while (scanf("%d %c %d", &me, &c, &k) == 3) {
        if (c != 'F') angle[me] = (angle[me] + k * (c == 'L' ? 90 : 270)) % 360;
        else while (k--) {
            x[me] += (angle[me] == 0) - (angle[me] == 180);
            y[me] += (angle[me] == 90) - (angle[me] == 270);
            if (x[me] < 1 || x[me] > a || y[me] < 1 || y[me] > b) {
                printf("Robot %d crashes into the wall\n", me);
                return 0;
            }
            if (standing_with(me)) {
                printf("Robot %d crashes into robot %d\n", standing_with(me), me);
                return 0;
            }
        }
    }
    printf("OK\n");
}
