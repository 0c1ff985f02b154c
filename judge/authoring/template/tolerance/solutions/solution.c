/* Hypotenuse. Build: cc -O2 solution.c -lm */
#include <math.h>
#include <stdio.h>

int main(void) {
    double a, b;
    while (scanf("%lf %lf", &a, &b) == 2)
        printf("%.9f\n", sqrt(a * a + b * b));
    return 0;
}
