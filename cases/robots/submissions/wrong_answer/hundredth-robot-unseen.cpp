// Mistake: the search for a robot in the way stops at number 99.
#include <cstdio>

const int MAX = 100;
int px[MAX + 1], py[MAX + 1], pd[MAX + 1];
int ax[4] = {1, 0, -1, 0}, ay[4] = {0, -1, 0, 1};

int find(int x, int y) {
    for (int i = 1; i < MAX; i++)
        if (px[i] == x && py[i] == y) return i;
    return -1;
}

int main() {
    int A, B, N, M;
    char c;
    scanf("%d %d %d %d", &A, &B, &N, &M);
    for (int i = 1; i <= N; i++) {
        scanf("%d %d %c", px + i, py + i, &c);
        pd[i] = c == 'E' ? 0 : c == 'S' ? 1 : c == 'W' ? 2 : 3;
    }
    for (int r, t; M > 0; M--) {
        scanf("%d %c %d", &r, &c, &t);
        if (c != 'F') pd[r] = (pd[r] + (c == 'R' ? 1 : 3) * t) % 4;
        else while (t--) {
            int x = px[r] + ax[pd[r]], y = py[r] + ay[pd[r]];
            if (x < 1 || x > A || y < 1 || y > B) {
                printf("Robot %d crashes into the wall\n", r);
                return 0;
            }
            if (find(x, y) != -1) {
                printf("Robot %d crashes into robot %d\n", r, find(x, y));
                return 0;
            }
            px[r] = x, py[r] = y;
        }
    }
    puts("OK");
}
