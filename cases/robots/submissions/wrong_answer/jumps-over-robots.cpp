// Mistake: moves the whole distance at once, and looks only at where it lands.
#include <cstdio>

int X[101], Y[101], D[101];

int main() {
    int A, B, N, M;
    char c;
    scanf("%d %d %d %d", &A, &B, &N, &M);
    for (int i = 1; i <= N; i++) {
        scanf("%d %d %c", &X[i], &Y[i], &c);
        while ("NESW"[D[i]] != c) D[i]++;
    }
    while (M--) {
        int i, k;
        scanf("%d %c %d", &i, &c, &k);
        if (c == 'R') D[i] = (D[i] + k) & 3;
        if (c == 'L') D[i] = (D[i] - k) & 3;
        if (c != 'F') continue;
        switch (D[i]) {
            case 0: Y[i] += k; break;
            case 1: X[i] += k; break;
            case 2: Y[i] -= k; break;
            case 3: X[i] -= k; break;
        }
        if (X[i] <= 0 || X[i] > A || Y[i] <= 0 || Y[i] > B) {
            printf("Robot %d crashes into the wall\n", i);
            return 0;
        }
        for (int j = 1; j <= N; j++) {
            if (j != i && X[i] == X[j] && Y[i] == Y[j]) {
                printf("Robot %d crashes into robot %d\n", i, j);
                return 0;
            }
        }
    }
    printf("OK\n");
}
