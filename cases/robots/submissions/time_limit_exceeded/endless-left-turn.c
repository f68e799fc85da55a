// Mistake: after 97 or more left turns the heading that it waits for can be negative.
#include <stdio.h>

int field[102][102], X[101], Y[101], D[101];
int DX[4] = {0, 1, 0, -1}, DY[4] = {1, 0, -1, 0};

int main(void) {
    int A, B, N, M, r, k;
    char c;
    scanf("%d %d %d %d", &A, &B, &N, &M);
    for (r = 1; r <= N; r++) {
        scanf("%d %d %c", &X[r], &Y[r], &c);
        while ("NESW"[D[r]] != c) D[r]++;
        field[X[r]][Y[r]] = r;
    }
    while (M--) {
        scanf("%d %c %d", &r, &c, &k);
        if (c != 'F') {
            int goal = (D[r] + 96 + (c == 'R' ? k : -k)) % 4;
            while (D[r] != goal) D[r] = (D[r] + 1) % 4;
            continue;
        }
        field[X[r]][Y[r]] = 0;
        while (k--) {
            X[r] += DX[D[r]];
            Y[r] += DY[D[r]];
            if (X[r] < 1 || X[r] > A || Y[r] < 1 || Y[r] > B) {
                printf("Robot %d crashes into the wall\n", r);
                return 0;
            }
            if (field[X[r]][Y[r]]) {
                printf("Robot %d crashes into robot %d\n", r, field[X[r]][Y[r]]);
                return 0;
            }
        }
        field[X[r]][Y[r]] = r;
    }
    puts("OK");
}
