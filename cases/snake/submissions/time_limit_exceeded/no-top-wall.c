// Mistake: forgets the top wall, so a snake that leaves that way may never stop.
#include <stdio.h>

long long br[128] = {1}, bc[128] = {1};
int ar[100], ac[100], tx[101];
char tc[101];

int main(void) {
    int n, k, l, len = 1, d = 0, p = 0;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < k; i++) scanf("%d %d", &ar[i], &ac[i]);
    scanf("%d", &l);
    for (int i = 0; i < l; i++) scanf("%d %c", &tx[i], &tc[i]);

    for (long long t = 1;; t++) {
        long long r = br[0] + (d == 1) - (d == 3), c = bc[0] + (d == 0) - (d == 2);
        int over = r > n || c < 1 || c > n;
        for (int i = len; i > 0; i--) {
            br[i] = br[i - 1], bc[i] = bc[i - 1];
            if (br[i] == r && bc[i] == c) over = 1;
        }
        if (over) {
            printf("%lld\n", t);
            return 0;
        }
        br[0] = r, bc[0] = c;
        for (int i = 0; i < k; i++)
            if (ar[i] == r && ac[i] == c) ar[i] = ac[i] = 0, len++;
        if (tx[p] == t) d = (d + (tc[p++] == 'D' ? 1 : 3)) % 4;
    }
}
