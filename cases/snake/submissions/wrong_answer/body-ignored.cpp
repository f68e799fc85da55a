// Mistake: the snake is marked with 2, but the test for a bite looks for -1.
#include <cstdio>

int N, K, L, B[102][102], Q[10200][2], T[10200];
int D[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

bool dead(int r, int c) { return r < 1 || c < 1 || r > N || c > N || B[r][c] == -1; }

int main() {
    scanf("%d %d", &N, &K);
    for (int r, c; K > 0; K--) scanf("%d %d", &r, &c), B[r][c] = 1;
    scanf("%d", &L);
    for (; L > 0; L--) {
        int x;
        char c;
        scanf("%d %c", &x, &c);
        T[x] = c == 'L' ? 3 : 1;
    }
    int r = 1, c = 1, d = 0, front = 0, t = 0;
    B[1][1] = 2;
    Q[0][0] = Q[0][1] = 1;
    while (++t, !dead(r += D[d][0], c += D[d][1])) {
        if (B[r][c] != 1) B[Q[front][0]][Q[front][1]] = 0, front++;
        B[Q[t][0] = r][Q[t][1] = c] = 2;
        d = (d + T[t]) % 4;
    }
    printf("%d", t);
}
