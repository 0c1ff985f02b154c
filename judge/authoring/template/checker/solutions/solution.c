/* A number between. Build: cc -O2 solution.c */
#include <stdio.h>

int main(void) {
    long long a, b;
    while (scanf("%lld %lld", &a, &b) == 2)
        printf("%lld\n", (a + b) / 2);
    return 0;
}
